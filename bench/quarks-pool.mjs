// three.quarks at its best: a finished copy of an effect, with its systems and their particles, serves the next play.

const isFinished = (system) => system.particleNum === 0 && (system.emitEnded || system.onlyUsedByOther);

/** `restart()`, and what it leaves over from the last play. */
function rewind(system) {
  system.restart();
  // Without this a random rate emits nothing after a restart.
  system.emissionOverTime.startGen(system.memory);
  // The jump to the new place is no distance travelled.
  system.emissionState.previousWorldPos = undefined;
  system.emissionState.travelDistance = 0;
  for (const { subEmissions } of system.behaviors) if (subEmissions) subEmissions.length = 0;
}

function poolable(object) {
  const systems = [];
  object.traverse((node) => {
    // Only the root ever moves, so the rest need not compose their matrices each frame.
    node.updateMatrix();
    node.matrixAutoUpdate = node === object;
    if (!node.system) return;
    node.system.autoDestroy = false;
    // Otherwise its first update finds its batch again, and steps it twice.
    node.system.neededToUpdateRender = false;
    systems.push(node.system);
  });
  return { object, systems, savedPosition: object.position.clone() };
}

/** The plays of one effect. `makeCopy()` is called only when every copy is playing. */
export class QuarksPool {
  #makeCopy;
  #scene;
  #renderer;
  #idle = [];
  #plays = new Set();

  constructor(makeCopy, scene, renderer) {
    this.#makeCopy = makeCopy;
    this.#scene = scene;
    this.#renderer = renderer;
  }

  play(place) {
    const copy = this.#idle.pop() ?? poolable(this.#makeCopy());
    const { object, systems, savedPosition } = copy;
    object.position.fromArray(place).add(savedPosition);
    this.#scene.add(object);
    object.updateMatrixWorld(true);
    for (const system of systems) {
      rewind(system);
      this.#renderer.addSystem(system);
    }
    const play = { copy, position: object.position, dispose: () => this.#end(play) };
    this.#plays.add(play);
    return play;
  }

  /** Takes back the copies that have played out. */
  reclaim() {
    for (const play of this.#plays) if (play.copy.systems.every(isFinished)) this.#end(play);
  }

  #end(play) {
    if (!this.#plays.delete(play)) return;
    const { copy } = play;
    for (const system of copy.systems) this.#renderer.deleteSystem(system);
    copy.object.removeFromParent();
    this.#idle.push(copy);
  }
}
