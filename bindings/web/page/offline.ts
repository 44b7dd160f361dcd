// The hosted page's service worker, which caches the page for offline use until a new version
// comes.

declare const VERSION: string;

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const PREFIX = `simstats ${location.pathname} `;
const FILES = ["./", "index.html", "manifest.json", "icon.png"];

async function cacheFiles(): Promise<void> {
  const cache = await caches.open(PREFIX + VERSION);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "reload" })));
}

async function deleteOldCaches(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== PREFIX + VERSION) await caches.delete(name);
  }
}

async function cacheFirst(request: Request): Promise<Response> {
  const cache = await caches.open(PREFIX + VERSION);
  return (await cache.match(request, { ignoreSearch: true })) ?? fetch(request);
}

function on(name: string, handle: (event: WorkerEvent) => void): void {
  addEventListener(name, (event) => handle(event as WorkerEvent));
}

on("install", (event) => event.waitUntil(cacheFiles()));
on("activate", (event) => event.waitUntil(deleteOldCaches()));
on("fetch", (event) => event.respondWith(cacheFirst(event.request)));

export {};
