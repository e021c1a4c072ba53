import { element } from "./views/dom.ts";

/** Installs the service worker. A new version waits until the person accepts it, or has closed the page. */
export async function keepOffline(): Promise<void> {
  const workers = navigator.serviceWorker;
  const registration = await workers.register("service-worker.js");
  const offerUpdate = () => {
    if (registration.waiting && registration.active) element("update").hidden = false;
  };
  const watchInstall = () => registration.installing?.addEventListener("statechange", offerUpdate);
  registration.addEventListener("updatefound", watchInstall);
  watchInstall();
  offerUpdate();

  element("update-reload").onclick = () => {
    const reload = () => location.reload();
    workers.addEventListener("controllerchange", reload);
    // Another tab may have accepted it already.
    if (registration.waiting) registration.waiting.postMessage("update");
    else reload();
  };
}

/** The reader of pictures may have loaded before the service worker could store it. */
export function keepReaderOffline(): void {
  const tell = async () => (await navigator.serviceWorker.ready).active?.postMessage("reader");
  tell().catch(() => undefined);
}
