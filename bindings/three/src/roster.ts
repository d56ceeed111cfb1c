// three.js announces nothing when a thing is added, hidden or removed, so each render calls the roll.

// So long an absence is taken for a removal. A shorter one may be another scene's or camera's turn.
const MOST_MISSED_RENDERS = 256;

export interface Member {
  /** It is not in this render, and was in the last. */
  rest(): void;
  destroy(): void;
}

/** What gnomon holds for each of a kind of three.js's objects. */
export class Roster<Key, Value extends Member> {
  readonly #entries = new Map<Key, { value: Value; seen: number }>();
  readonly #create: (key: Key) => Value;
  #render = 0;

  constructor(create: (key: Key) => Value) {
    this.#create = create;
  }

  /** Marks it as present in this render. */
  call(key: Key): Value {
    let entry = this.#entries.get(key);
    if (!entry) this.#entries.set(key, (entry = { value: this.#create(key), seen: 0 }));
    entry.seen = this.#render;
    return entry.value;
  }

  /** Ends a render's roll call. */
  sweep(): void {
    for (const [key, { value, seen }] of this.#entries) {
      const missed = this.#render - seen;
      if (missed === 1) value.rest();
      if (missed > MOST_MISSED_RENDERS) this.remove(key);
    }
    this.#render++;
  }

  remove(key: Key): void {
    this.#entries.get(key)?.value.destroy();
    this.#entries.delete(key);
  }

  clear(): void {
    for (const key of this.#entries.keys()) this.remove(key);
  }
}
