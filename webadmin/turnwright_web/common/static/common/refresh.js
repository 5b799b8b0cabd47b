// Keeps each element with data-refresh up to date, from that address or else from this page's own.
// The element needs an id. data-every gives the seconds between looks. It has the class "stale" while they fail.

// Django masks the CSRF token anew each time, so it is no sign of a change.
const contentOf = (element) => element.innerHTML.replace(/name="csrfmiddlewaretoken" value="[^"]*"/g, "");

for (const element of document.querySelectorAll("[data-refresh]")) {
  let shown = contentOf(element);
  let isAsking = false;

  const look = async () => {
    if (document.hidden || isAsking) return;
    isAsking = true;
    try {
      const response = await fetch(element.dataset.refresh || location.href, { signal: AbortSignal.timeout(15000) });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const fresh = response.ok && page.getElementById(element.id);
      element.classList.toggle("stale", !fresh);
      if (fresh && contentOf(fresh) !== shown) {
        shown = contentOf(fresh);
        // A part with an address of its own only tells that the whole page is out of date.
        if (element.dataset.refresh) location.reload();
        else element.replaceChildren(...fresh.childNodes);
      }
    } catch {
      element.classList.add("stale"); // The Wi-Fi has dropped. The next look may get through.
    } finally {
      isAsking = false;
    }
  };

  setInterval(look, 1000 * (element.dataset.every || 10));
  document.addEventListener("visibilitychange", look);
}
