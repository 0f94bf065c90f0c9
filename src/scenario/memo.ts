/** Remembers one result for each pair of things, by identity. The second should be the one that varies more. */
export class Memo<T> {
  private readonly results = new Map<unknown, Map<unknown, T>>();

  get(first: unknown, second: unknown, make: () => T): T {
    let inner = this.results.get(first);
    if (!inner) {
      inner = new Map();
      this.results.set(first, inner);
    }
    if (!inner.has(second)) inner.set(second, make());
    return inner.get(second) as T;
  }
}
