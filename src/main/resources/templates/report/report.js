// The report reads without this. It opens the wave that a link names, and searches the rows of the objects.
const MOST_HITS = 100;

function openTarget() {
  document.getElementById(location.hash.slice(1))?.closest('details')?.setAttribute('open', '');
}

addEventListener('hashchange', openTarget);
openTarget();

const search = document.getElementById('search');
let rows;

function rowOf({row}) {
  const wave = row.closest('details').id;
  const copy = row.cloneNode(true);
  copy.insertCell(3).append(Object.assign(document.createElement('a'), {href: '#' + wave, textContent: wave.replace('wave-', 'Wave\u00a0')}));
  return copy;
}

search?.removeAttribute('hidden');
search?.addEventListener('input', event => {
  rows ??= [...document.querySelectorAll('.chapters tbody tr')]
    .map(row => ({row, text: [...row.cells].slice(1).map(cell => cell.textContent).join(' ').toLowerCase()}));
  const wanted = event.target.value.trim().toLowerCase();
  const hits = wanted ? rows.filter(({text}) => text.includes(wanted)) : [];
  search.querySelector('.card').hidden = !wanted;
  search.querySelector('[role=status]').textContent =
    `${hits.length.toLocaleString('en')} found${hits.length > MOST_HITS ? `. These are the first ${MOST_HITS}.` : ''}`;
  search.querySelector('tbody').replaceChildren(...hits.slice(0, MOST_HITS).map(rowOf));
});
