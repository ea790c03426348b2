// Search and filters. Not a module, since browsers refuse those on a page opened from a disk.
{
  const plain = (text) =>
    text
      .normalize("NFKD")
      .replace(/[\u0300-\u036f]/g, "")
      .replaceAll("’", "'")
      .toLowerCase();

  const setUp = (form) => {
    const filters = [...form.querySelectorAll("select")];
    const fields = [form.elements.q, ...filters];
    const cards = [...document.querySelectorAll("#cards > li")].map((item) => ({
      item,
      words: plain(item.dataset.words),
      held: filters.map((filter) => JSON.parse(item.dataset[filter.name])),
    }));

    const show = () => {
      const wanted = plain(form.elements.q.value).split(/\s+/);
      let shown = 0;
      for (const { item, words, held } of cards) {
        const fits =
          wanted.every((word) => words.includes(word)) &&
          filters.every(({ value }, index) => !value || held[index].includes(value));
        item.hidden = !fits;
        shown += fits;
      }
      for (const filter of filters) filter.classList.toggle("set", filter.value !== "");
      form.querySelector("output").value = shown;
      form.querySelector("button").hidden = fields.every(({ value }) => !value);
      document.getElementById("nothing").hidden = shown > 0;
    };

    // The address holds the search, so it can be shared, and is still there after "back".
    const fromAddress = () => {
      const given = new URLSearchParams(location.hash.slice(1));
      for (const field of fields) field.value = given.get(field.name) ?? "";
      for (const filter of filters) filter.selectedIndex = Math.max(filter.selectedIndex, 0);
      show();
    };
    const changed = () => {
      show();
      const set = fields.filter(({ value }) => value).map(({ name, value }) => [name, value]);
      history.replaceState(null, "", `#${new URLSearchParams(set)}`);
    };

    form.addEventListener("input", changed);
    form.addEventListener("reset", () => setTimeout(changed));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      form.elements.q.blur();
    });
    window.addEventListener("hashchange", fromAddress);
    form.hidden = false;
    fromAddress();
  };

  const form = document.getElementById("finder");
  if (form) setUp(form);
}
