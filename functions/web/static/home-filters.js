// The Back button restores a page with the choices that were made to leave it,
// which are not those of its lists.
export function keepFiltersTrue() {
  addEventListener("pageshow", (event) => {
    if (event.persisted) document.querySelector(".filters").reset();
  });
}
