/** Those who would end up above themselves, given each person's manager. */
export function peopleInCycles(managerOf: ReadonlyMap<string, string | null>): Set<string> {
  const inCycles = new Set<string>();
  const visited = new Set<string>();
  for (const start of managerOf.keys()) {
    const line: string[] = [];
    let person: string | null | undefined = start;
    while (person && !visited.has(person)) {
      visited.add(person);
      line.push(person);
      person = managerOf.get(person);
    }
    const closesAt = person ? line.indexOf(person) : -1;
    if (closesAt >= 0) for (const member of line.slice(closesAt)) inCycles.add(member);
  }
  return inCycles;
}
