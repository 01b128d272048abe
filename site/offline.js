// The service worker. The network comes first, so a reader is never a release behind; without it, one release's files
// are served whole. The build defines `release` and `files`.
const prefix = `optlet ${self.registration.scope} `;
const cacheName = prefix + release;

self.addEventListener("install", (event) => {
  const requests = files.map((file) => new Request(file, { cache: "no-cache" }));
  const filled = caches.open(cacheName).then((cache) => cache.addAll(requests));
  event.waitUntil(filled.then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const dropOthers = (names) =>
    Promise.all(names.filter((name) => name.startsWith(prefix) && name !== cacheName).map((n) => caches.delete(n)));
  const cleaned = caches.keys().then(dropOthers);
  event.waitUntil(cleaned.then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  // Many hosts redirect a page to its name without "index.html" or ".html".
  const spellings = ["", "index.html", ".html"].map((ending) => origin + pathname + ending);
  const file = files.find((name) => spellings.includes(self.registration.scope + name));
  if (!file) return;
  const kept = async () => {
    const response = await caches.match(file, { cacheName, ignoreVary: true });
    // A page cannot be shown from a response that remembers such a redirect.
    return new Response(response.body, response);
  };
  event.respondWith(fetch(event.request).catch(kept));
});
