// Choosing a texture, a mesh, or the picture or triangles of a shape.
import { ChevronDown } from 'lucide-react';
import type { ComponentProps } from 'react';
import { type BufferGeometry, BufferGeometryLoader } from 'three';
import { BUILT_IN_TEXTURES } from '../../assets/textures';
import { create } from '../../dom';
import { chooseFiles } from '../files/given-files';
import { addTexture, imageOf, isEmbedded, readImage } from '../files/images';
import { BUILT_IN_MESHES, addGeometry, applyTexture, builtInOf, paintingOf } from '../files/library';
import { isModel, readModel } from '../files/models';
import { trianglesIn } from '../files/triangles';
import type { Assets } from '../model/document';
import { type Json, type Path, getAt, setAt } from '../model/json';
import { currentDoc, edit, setValue } from '../model/session';
import { Menu, type MenuItem } from './menu';

/** The longest side of an `image` shape made here. Each pixel is four numbers in the file. */
const SHAPE_PIXELS = 96;

interface Props {
  label: string;
  path: Path;
  value: unknown;
}

export function pictureOf(assets: Assets, texture: unknown): string | undefined {
  const url = imageOf(assets, texture)?.url;
  return typeof url === 'string' && isEmbedded(url) ? url : undefined;
}

export const assetName = (asset: Json): string => String(asset.name || asset.type || 'Texture');

interface ChooserProps extends Pick<ComponentProps<typeof Menu>, 'label' | 'items' | 'layout'> {
  /** These two show what is chosen. */
  text: string;
  picture?: string;
}

function Chooser({ text, picture, ...menu }: ChooserProps) {
  return (
    <Menu {...menu} className="chooser">
      {picture && <img src={picture} alt="" />}
      <span>{text}</span>
      <ChevronDown size={12} />
    </Menu>
  );
}

function chooseImage(use: (name: string, url: string) => unknown): void {
  chooseFiles('image/*', async ([{ file }]) => use(file.name, await readImage(file)));
}

export function TextureField({ label, path, value }: Props) {
  const { assets } = currentDoc();
  const textures = assets.textures ?? [];
  const apply = (texture: Parameters<typeof applyTexture>[2]): unknown =>
    edit((doc) => applyTexture(doc, path, texture));
  const items = (): MenuItem[] => [
    { label: 'None', action: () => apply(null) },
    {
      label: 'Image file…',
      action: () =>
        chooseImage((name, url) => edit((doc) => applyTexture(doc, path, addTexture(doc.assets, name, url)))),
    },
    ...textures
      .filter((texture) => !builtInOf(texture))
      .map((texture) => ({
        label: assetName(texture),
        picture: pictureOf(assets, texture.uuid),
        action: () => apply(String(texture.uuid)),
      })),
    ...BUILT_IN_TEXTURES.map((builtIn) => ({
      label: builtIn.name,
      picture: () => paintingOf(builtIn).url,
      action: () => apply(builtIn),
    })),
  ];
  const chosen = textures.find(({ uuid }) => uuid === value);
  return (
    <Chooser
      label={label}
      items={items}
      layout="tiles"
      picture={pictureOf(assets, value)}
      text={chosen ? assetName(chosen) : 'None'}
    />
  );
}

function meshItems(use: (name: string, geometry: BufferGeometry) => unknown): MenuItem[] {
  const fromFile = (): void =>
    chooseFiles('.glb,.gltf,.bin', async (files) => {
      const model = files.find(isModel) ?? files[0];
      use(model.file.name, await readModel(model, files));
    });
  return [
    ...Object.entries(BUILT_IN_MESHES).map(([label, make]) => ({ label, action: () => use(label, make()) })),
    { label: 'glTF file…', action: fromFile },
  ];
}

export function GeometryField({ label, path, value }: Props) {
  const { geometries = [] } = currentDoc().assets;
  const own = geometries.map((geometry) => ({
    label: assetName(geometry),
    action: () => setValue(path, geometry.uuid),
  }));
  const fresh = meshItems((name, geometry) => edit((doc) => setAt(doc, path, addGeometry(doc.assets, name, geometry))));
  const items = [
    { label: 'Default', action: () => setValue(path, undefined) },
    ...own,
    ...fresh.filter((item) => !own.some((other) => other.label === item.label)),
  ];
  const chosen = geometries.find(({ uuid }) => uuid === value);
  return (
    <Chooser
      label={label}
      items={() => items}
      text={chosen ? assetName(chosen) : Array.isArray(value) ? `${value.length} meshes` : 'Default'}
    />
  );
}

export function TrianglesField({ label, path, value }: Props) {
  const use = (_: string, geometry: BufferGeometry): unknown => setValue(path, trianglesIn(geometry));
  const own = (currentDoc().assets.geometries ?? [])
    .filter(({ data }) => data)
    .map((json) => ({ label: assetName(json), action: () => use('', new BufferGeometryLoader().parse(json)) }));
  const count = Array.isArray(value) ? value.length / 9 : 0;
  return <Chooser label={label} items={() => [...own, ...meshItems(use)]} text={`${count} triangles`} />;
}

export function PixelsField({ label, path, value }: Props) {
  const use = async (_: string, src: string): Promise<void> => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    const shrink = Math.min(1, SHAPE_PIXELS / Math.max(image.width, image.height));
    const [columns, rows] = [image.width, image.height].map((side) => Math.ceil(side * shrink));
    const context = create('canvas', { width: columns, height: rows }).getContext('2d')!;
    context.drawImage(image, 0, 0, columns, rows);
    const pixels = Array.from(context.getImageData(0, 0, columns, rows).data);
    edit((doc) => Object.assign(getAt(doc, path.slice(0, -1)) as Json, { columns, rows, pixels }));
  };
  const items = (): MenuItem[] => [
    { label: 'Image file…', action: () => chooseImage(use) },
    ...BUILT_IN_TEXTURES.map((builtIn) => ({
      label: builtIn.name,
      picture: () => paintingOf(builtIn).url,
      action: () => use('', paintingOf(builtIn).url),
    })),
  ];
  return (
    <Chooser
      label={label}
      items={items}
      layout="tiles"
      text={Array.isArray(value) ? `${value.length / 4} pixels` : 'None'}
    />
  );
}
