/** A set of the integers below a bound. Visiting or clearing it takes time in proportion to its size, not the bound. */
export class IndexSet {
  /** The members are the first `size` items. */
  readonly items: Int32Array;
  size = 0;
  private readonly isMember: Uint8Array;

  constructor(bound: number) {
    this.items = new Int32Array(bound);
    this.isMember = new Uint8Array(bound);
  }

  add(index: number): void {
    if (this.isMember[index]) return;
    this.isMember[index] = 1;
    this.items[this.size++] = index;
  }

  has(index: number): boolean {
    return this.isMember[index] === 1;
  }

  /** Takes out the last of `items`. There must be one. */
  pop(): number {
    const index = this.items[--this.size];
    this.isMember[index] = 0;
    return index;
  }

  /** Takes out `items[i]`, and puts the last member in its place. */
  removeAt(i: number): void {
    this.isMember[this.items[i]] = 0;
    this.items[i] = this.items[--this.size];
  }

  addAll(other: IndexSet): void {
    for (let i = 0; i < other.size; i++) this.add(other.items[i]);
  }

  fill(): void {
    for (let index = 0; index < this.items.length; index++) this.add(index);
  }

  /** Visits every member, and drops those for which `keep` answers false. */
  retain(keep: (index: number) => boolean): void {
    let kept = 0;
    for (let i = 0; i < this.size; i++) {
      const index = this.items[i];
      if (keep(index)) this.items[kept++] = index;
      else this.isMember[index] = 0;
    }
    this.size = kept;
  }

  clear(): void {
    for (let i = 0; i < this.size; i++) this.isMember[this.items[i]] = 0;
    this.size = 0;
  }
}
