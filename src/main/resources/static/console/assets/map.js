// While a wave of the map is pointed at or has the focus, all fades but what it waits for and what waits for it.
for (const map of document.querySelectorAll('.map[data-waits]')) {
  const waits = JSON.parse(map.dataset.waits);
  const numberOf = box => Number(box.getAttribute('href').match(/\d+$/));
  const trace = box => {
    const wave = box && numberOf(box);
    for (const other of map.querySelectorAll('.box')) {
      const number = numberOf(other);
      const linked = !box || number === wave || waits[wave - 1].includes(number) || waits[number - 1].includes(wave);
      other.classList.toggle('faded', !linked);
    }
    for (const arrow of map.querySelectorAll('.arrow')) {
      arrow.classList.toggle('faded', !!box && !JSON.parse(arrow.dataset.ends).includes(wave));
    }
  };
  for (const type of ['mouseover', 'focusin']) {
    map.addEventListener(type, event => trace(event.target.closest('.box')));
  }
  for (const type of ['mouseleave', 'focusout']) {
    map.addEventListener(type, () => trace(null));
  }
}
