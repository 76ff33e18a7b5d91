// Other people's widgets inside ours.

// Has Jupyter's front end show each widget that the drawing has a place for.
export class Guests {
  #shown = new Map();

  constructor(manager, notices) {
    this.manager = manager;
    this.notices = notices;
  }
  seat(body) {
    for (const [place, leave] of this.#shown) {
      if (body?.contains(place)) continue;
      this.#shown.delete(place);
      leave.then((done) => done());
    }
    for (const place of body?.querySelectorAll("[data-embed]") ?? []) {
      if (!this.#shown.has(place) && place.closest(".od-body") === body) this.#shown.set(place, this.#show(place));
    }
  }
  async #show(place) {
    let view;
    try {
      view = await this.manager.create_view(await this.manager.get_model(place.dataset.embed));
    } catch {
      place.textContent = this.notices.noGuests;
      return () => {};
    }
    const guest = view.luminoWidget;
    // Lumino attaches only to a place that is in the document, which JupyterLab may put off.
    const watcher = new ResizeObserver(() => {
      if (!place.isConnected) return;
      watcher.disconnect();
      requestAnimationFrame(() => place.isConnected && guest.constructor.attach(guest, place));
    });
    watcher.observe(place);
    return () => {
      watcher.disconnect();
      // Nor does it detach from a place that has left the document.
      if (guest.isAttached && !guest.node.isConnected) document.body.append(guest.node);
      view.remove();
    };
  }
}
