// The person's picture, in IndexedDB. Each function rejects if the browser refuses that.

const DATABASE = "taquin-page";
const STORE = "files";
const KEY = "picture";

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

export async function loadPicture(): Promise<Blob | undefined> {
  const value = await transact("readonly", (store) => store.get(KEY));
  return value instanceof Blob ? value : undefined;
}

export const savePicture = (picture: Blob) => transact("readwrite", (store) => store.put(picture, KEY));

export const deletePicture = () => transact("readwrite", (store) => store.delete(KEY));
