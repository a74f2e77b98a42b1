// Emberwake's side of the drop-in rows. It is bundled apart, since the rows are also bundled with the release.
import * as api from 'emberwake/quarks';
import { dropIn } from './drop-in.mjs';

export async function emberwakeDropIn(scene, way) {
  await api.init();
  return dropIn(api, scene, way);
}
