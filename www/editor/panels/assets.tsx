// Starters, textures and meshes. A click on a texture or a mesh gives it to the selected emitter.
import { FolderOpen, Plus, RefreshCw, Trash2 } from 'lucide-react';
import { STARTERS } from '../../assets/starters';
import { BUILT_IN_TEXTURES } from '../../assets/textures';
import { assetName, pictureOf } from '../controls/asset-fields';
import { IconButton } from '../controls/icon-button';
import { Thumbnail } from '../controls/thumbnail';
import { chooseFiles } from '../files/given-files';
import { imageOf, readImage } from '../files/images';
import { BUILT_IN_MESHES, addGeometry, applyTexture, paintingOf } from '../files/library';
import { openFiles, openStarter } from '../files/opening';
import { removeAsset, usedUuids } from '../model/assets';
import type { Doc } from '../model/document';
import type { Json } from '../model/json';
import { complain, edit, selectedEmitter } from '../model/session';

function onEmitter(change: (doc: Doc, index: number) => unknown): void {
  const index = selectedEmitter();
  if (index === undefined) complain('Select an emitter first.');
  else edit((doc) => change(doc, index));
}

function giveTexture(texture: Parameters<typeof applyTexture>[2]): void {
  onEmitter((doc, index) => applyTexture(doc, ['emitters', index, 'material', 'map'], texture));
}

function giveMesh(uuidIn: (doc: Doc) => unknown): void {
  onEmitter((doc, index) =>
    Object.assign(doc.emitters[index], { renderMode: 'mesh', instancingGeometry: uuidIn(doc) }),
  );
}

function giveBuiltInMesh(name: string): void {
  giveMesh(({ assets }) => {
    const present = assets.geometries?.find((geometry) => geometry.name === name);
    return present?.uuid ?? addGeometry(assets, name, BUILT_IN_MESHES[name]());
  });
}

function replaceImage({ uuid }: Json): void {
  chooseFiles('image/*', async ([{ file }]) => {
    const url = await readImage(file);
    edit(({ assets }) => {
      const texture = assets.textures!.find((other) => other.uuid === uuid)!;
      texture.name = file.name;
      const image = imageOf(assets, uuid);
      if (image) return void (image.url = url);
      texture.image = `${uuid}-image`;
      assets.images = [...(assets.images ?? []), { uuid: texture.image, url }];
    });
  });
}

function BuiltInTextures() {
  return BUILT_IN_TEXTURES.map((builtIn) => (
    <button
      key={builtIn.name}
      aria-label={`Use texture ${builtIn.name}`}
      title={builtIn.columns > 1 ? `${builtIn.name}, ${builtIn.columns * builtIn.rows} frames` : builtIn.name}
      onClick={() => giveTexture(builtIn)}
    >
      <Thumbnail picture={() => paintingOf(builtIn).url} />
      <span>{builtIn.name}</span>
    </button>
  ));
}

export function Assets({ doc }: { doc: Doc }) {
  const { textures = [], geometries = [] } = doc.assets;
  const used = usedUuids(doc);
  const removal = (asset: Json) => (
    <IconButton
      icon={Trash2}
      label={`Remove ${assetName(asset)}`}
      disabled={used.has(asset.uuid)}
      onClick={() => edit(({ assets }) => removeAsset(assets, asset.uuid))}
    />
  );
  return (
    <div className="assets scroll">
      <h3>In this effect</h3>
      {textures.map((texture, place) => (
        <div className="line" key={place}>
          <button className="chooser" onClick={() => giveTexture(String(texture.uuid))}>
            {pictureOf(doc.assets, texture.uuid) ? (
              <img src={pictureOf(doc.assets, texture.uuid)} alt="" />
            ) : (
              <b title="It has no picture">?</b>
            )}
            <span>{assetName(texture)}</span>
          </button>
          <IconButton
            icon={RefreshCw}
            label={`Replace the image of ${assetName(texture)}`}
            onClick={() => replaceImage(texture)}
          />
          {removal(texture)}
        </div>
      ))}
      {geometries.map((geometry, place) => (
        <div className="line" key={place}>
          <button className="chooser" onClick={() => giveMesh(() => geometry.uuid)}>
            <span>{assetName(geometry)}</span>
          </button>
          {removal(geometry)}
        </div>
      ))}
      <div className="line">
        <IconButton
          icon={Plus}
          label="Image or glTF"
          showsLabel
          className="wide"
          onClick={() => chooseFiles('image/*,.glb,.gltf,.bin', openFiles)}
        />
        <IconButton icon={FolderOpen} label="Open a folder" onClick={() => chooseFiles('', openFiles, true)} />
      </div>
      <h3>Textures and flipbooks</h3>
      <div className="tiles">
        <BuiltInTextures />
      </div>
      <h3>Meshes</h3>
      <div className="chips">
        {Object.keys(BUILT_IN_MESHES).map((name) => (
          <button key={name} onClick={() => giveBuiltInMesh(name)}>
            {name}
          </button>
        ))}
      </div>
      <h3>Starter effects</h3>
      <div className="chips">
        {STARTERS.map(({ name }) => (
          <button key={name} onClick={() => openStarter(name)}>
            {name}
          </button>
        ))}
      </div>
    </div>
  );
}
