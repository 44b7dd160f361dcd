// The hosted page's service worker. It keeps the page for use with no network, until a new one comes.

declare const VERSION: string;

interface Extendable extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const PREFIX = `simstats ${location.pathname} `;
const FILES = ["./", "index.html", "manifest.json", "icon.png"];

async function keep(): Promise<void> {
  const cache = await caches.open(PREFIX + VERSION);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "reload" })));
}

async function dropOlder(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== PREFIX + VERSION) await caches.delete(name);
  }
}

async function kept(request: Request): Promise<Response> {
  const cache = await caches.open(PREFIX + VERSION);
  return (await cache.match(request, { ignoreSearch: true })) ?? fetch(request);
}

function on(name: string, answer: (event: Extendable) => void): void {
  addEventListener(name, (event) => answer(event as Extendable));
}

on("install", (event) => event.waitUntil(keep()));
on("activate", (event) => event.waitUntil(dropOlder()));
on("fetch", (event) => event.respondWith(kept(event.request)));

export {};
