// Starters, textures and meshes. A click on a texture or a mesh gives it to the selected emitter.
import { FolderOpen, Plus, RefreshCw, Trash2 } from 'lucide-react';
import { STARTERS } from '../../assets/starters';
import { BUILT_IN_TEXTURES } from '../../assets/textures';
import { assetName, pictureOf } from '../controls/asset-fields';
import { IconButton } from '../controls/icon-button';
import { Thumbnail } from '../controls/thumbnail';
import { imageOf, readImage } from '../files/images';
import { BUILT_IN_MESHES, addGeometry, applyTexture, paintingOf } from '../files/library';
import { chooseFiles, openFiles, openStarter } from '../files/opening';
import type { Doc } from '../model/document';
import { type Json, eachObject } from '../model/json';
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

function replaceImage({ uuid }: Json): void {
  chooseFiles('image/*', async ([{ file }]) => {
    const url = await readImage(file);
    edit(({ assets }) => {
      const texture = assets.textures!.find((other) => other.uuid === uuid)!;
      const image = imageOf(assets, uuid) ?? (assets.images ??= [])[assets.images.push({ uuid: `${uuid}-image` }) - 1];
      image.url = url;
      Object.assign(texture, { name: file.name, image: image.uuid });
    });
  });
}

function usedUuids({ emitters, assets }: Doc): Set<unknown> {
  const used = new Set<unknown>();
  eachObject([emitters, assets.materials, assets.object], (object) => {
    for (const value of Object.values(object)) {
      if (typeof value === 'string') used.add(value);
      else if (Array.isArray(value) && typeof value[0] === 'string') value.forEach((item) => used.add(item));
    }
  });
  return used;
}

function remove({ uuid }: Json): void {
  edit(({ assets }) => {
    for (const list of ['textures', 'geometries'] as const)
      if (assets[list]) assets[list] = assets[list].filter((asset) => asset.uuid !== uuid);
    if (assets.images)
      assets.images = assets.images.filter((image) => assets.textures?.some((texture) => texture.image === image.uuid));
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
      onClick={() => remove(asset)}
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
        {Object.entries(BUILT_IN_MESHES).map(([name, make]) => (
          <button
            key={name}
            onClick={() =>
              giveMesh(
                ({ assets }) =>
                  assets.geometries?.find((other) => other.name === name)?.uuid ?? addGeometry(assets, name, make()),
              )
            }
          >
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
