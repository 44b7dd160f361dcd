// The hosted page's service worker, which caches the page for offline use until a new version
// comes.

declare const VERSION: string;

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const PREFIX = `simstats ${location.pathname} `;
const FILES = ["./", "manifest.json", "icon.png"];

async function cacheFiles(): Promise<void> {
  const cache = await caches.open(PREFIX + VERSION);
  for (const file of FILES) {
    // The browser has just fetched the page, so it only asks the host whether that has changed.
    const response = await fetch(file, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${file}: ${response.status}`);
    // A browser refuses to show a page that came through a redirect, but it shows a copy.
    await cache.put(file, new Response(response.body, response));
  }
}

async function deleteOldCaches(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== PREFIX + VERSION) await caches.delete(name);
  }
}

async function cacheFirst(request: Request): Promise<Response> {
  const cache = await caches.open(PREFIX + VERSION);
  const address = request.url.split(/[?#]/)[0].replace(/index\.html$/, "");
  return (await cache.match(address)) ?? fetch(request);
}

function on(name: string, handle: (event: WorkerEvent) => void): void {
  addEventListener(name, (event) => handle(event as WorkerEvent));
}

on("install", (event) => event.waitUntil(cacheFiles()));
on("activate", (event) => event.waitUntil(deleteOldCaches()));
on("fetch", (event) => event.respondWith(cacheFirst(event.request)));

export {};
