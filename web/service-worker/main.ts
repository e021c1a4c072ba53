// Serves one build of the page from a cache of its own, so that files of two builds never meet.

declare const self: ServiceWorkerGlobalScope;
/** Written at the top of this file by the build. */
declare const BUILD: {
  version: string;
  /** The files of the first load, and those that are stored only once they are used. */
  files: string[];
  later: string[];
  /** The script that this build's page names. */
  script: string;
};

const PAGE = "./";
// Copies of the page under other paths share the origin's caches.
const prefix = `taquin-page ${self.registration.scope} `;
const cacheName = prefix + BUILD.version;
const urlOf = (file: string) => new URL(file, self.registration.scope).href;

/** A browser refuses a page that comes as a redirected response, so only its content is kept. */
async function download(address: string, cache: RequestCache): Promise<Response> {
  const response = await fetch(address, { cache });
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response.redirected ? new Response(await response.blob(), response) : response;
}

/** A cache on the way may hold an older page, under the name that the host redirects to. */
async function downloadPage(): Promise<Response> {
  const fresh = `?v=${BUILD.version}`;
  for (const address of [PAGE, `index.html${fresh}`, PAGE + fresh]) {
    const page = await download(address, "reload").catch(() => undefined);
    if (page && (await page.clone().text()).includes(BUILD.script)) return page;
  }
  throw new Error("the host has another version of the page");
}

/** Stores those of the files that the cache lacks. */
async function store(files: string[]): Promise<void> {
  const cache = await caches.open(cacheName);
  const storeOne = async (file: string) => {
    if (await cache.match(file, { ignoreVary: true })) return;
    // A file under assets/ is named by its content, so the browser's copy of it is good.
    const mode = file.startsWith("assets/") ? "force-cache" : "reload";
    await cache.put(file, await (file === PAGE ? downloadPage() : download(file, mode)));
  };
  await Promise.all(files.map(storeOne));
}

const olderCaches = async () =>
  (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);

/** What worked offline in the last version does so in this one. */
async function install(): Promise<void> {
  const stem = (url: string) => url.replace(/-[\w-]{8}(?=\.\w+$)/, "");
  const used = new Set<string>();
  for (const name of await olderCaches()) {
    for (const { url } of await (await caches.open(name)).keys()) used.add(stem(url));
  }
  await store([...BUILD.files, ...BUILD.later.filter((file) => used.has(stem(urlOf(file))))]);
}

async function takeOver(): Promise<void> {
  await Promise.all((await olderCaches()).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(event: FetchEvent, file: string): Promise<Response> {
  const find = () => caches.match(urlOf(file), { cacheName, ignoreVary: true }).catch(() => undefined);
  // The browser may have emptied the cache, or a part of it.
  if (file === PAGE) event.waitUntil(store(BUILD.files).catch(() => undefined));
  if (BUILD.later.includes(file)) await store([file]).catch(() => undefined);
  const unreachable = () =>
    new Response("Reading this for the first time needs a connection.", { status: 503 });
  return (await find()) ?? fetch(event.request).catch(unreachable);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const file = [...BUILD.files, ...BUILD.later].find((name) => urlOf(name) === url);
  if (file && event.request.method === "GET") event.respondWith(answer(event, file));
});
// The page says that the person has accepted the update, or has used the reader of pictures.
self.addEventListener("message", (event) => {
  const reader = BUILD.later.filter((file) => file.startsWith("assets/"));
  event.waitUntil(event.data === "reader" ? store(reader).catch(() => undefined) : self.skipWaiting());
});
