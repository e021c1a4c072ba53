// The person's pictures, in IndexedDB. If the browser refuses that, they last as long as the tab.

const DATABASE = "taquin-page";
const STORE = "files";

const refused = new Map<string, Blob>();

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the storage is refused"));
  });
}

async function transact(
  mode: IDBTransactionMode,
  act: (store: IDBObjectStore) => IDBRequest,
): Promise<unknown> {
  const database = await open();
  try {
    return await new Promise((resolve, reject) => {
      const transaction = database.transaction(STORE, mode);
      const request = act(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error ?? new Error("the storage is refused"));
    });
  } finally {
    database.close();
  }
}

export async function loadPicture(key: string): Promise<Blob | undefined> {
  const value = refused.get(key) ?? (await transact("readonly", (store) => store.get(key)));
  return value instanceof Blob ? value : undefined;
}

export const pictureKeys = () => transact("readonly", (store) => store.getAllKeys()) as Promise<string[]>;

/** Rejects if it is not stored. */
export async function savePicture(key: string, picture: Blob): Promise<void> {
  refused.set(key, picture);
  await transact("readwrite", (store) => store.put(picture, key));
  refused.delete(key);
}

export async function deletePicture(key: string): Promise<void> {
  refused.delete(key);
  await transact("readwrite", (store) => store.delete(key)).catch(() => undefined);
}
