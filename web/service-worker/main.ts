// Serves one build of the page from a cache of its own, so that files of two builds never meet.

declare const self: ServiceWorkerGlobalScope;
/** Written at the top of this file by the build. */
declare const BUILD: { version: string; files: string[]; licences: string };

// Copies of the page under other paths share the origin's caches.
const prefix = `taquin-page ${self.registration.scope} `;
const cacheName = prefix + BUILD.version;

async function store(): Promise<void> {
  // A file under assets/ is named by its content, so the browser's copy of it is good.
  const request = (file: string) =>
    new Request(file, { cache: file.startsWith("assets/") ? "force-cache" : "reload" });
  const cache = await caches.open(cacheName);
  await cache.addAll(BUILD.files.map(request));
}

async function takeOver(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** Few read them, so they are stored only then. */
async function fetchLicences(request: Request): Promise<Response> {
  const response = await fetch(request).catch(() => undefined);
  if (!response)
    return new Response("Reading the licences for the first time needs a connection.", { status: 503 });
  const keep = (cache: Cache) => cache.put(request, response.clone());
  if (response.ok)
    await caches
      .open(cacheName)
      .then(keep)
      .catch(() => undefined);
  return response;
}

async function answer(request: Request): Promise<Response> {
  const url = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  const options = { cacheName, ignoreSearch: true, ignoreVary: true };
  const stored = await caches.match(url, options).catch(() => undefined);
  return stored ?? (url.endsWith(`/${BUILD.licences}`) ? fetchLicences(request) : fetch(request));
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
// The page's only message says that the person has accepted the update.
self.addEventListener("message", (event) => event.waitUntil(self.skipWaiting()));
