// The address keeps the setup, after its "#", which a browser sends nowhere.

export function kept(name: string): string {
  return new URLSearchParams(location.hash.slice(1)).get(name) ?? "";
}

export function keep(name: string, value: string): void {
  const all = new URLSearchParams(location.hash.slice(1));
  if (value) all.set(name, value);
  else all.delete(name);
  history.replaceState(null, "", `#${all}`);
}
