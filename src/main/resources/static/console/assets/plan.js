// The pages of plans: what a pattern matches while it is typed, and two comforts.
import {clearProblems, post, problemOf, showProblem} from './forms.js';

const pause = millis => new Promise(resolve => setTimeout(resolve, millis));

/**
 * Matching needs the estate. A plan's form names its run. The upload form makes a trial run of the chosen files once a
 * pattern is typed, and deletes it when other files are chosen or the page is left.
 */
function showMatches(form) {
  const files = form.querySelector('[type=file]');
  const list = form.querySelector('.patterns');
  let run = files ? null : Promise.resolve(form.dataset.matches);
  let trial = null;

  async function upload() {
    const data = new FormData();
    [...files.files].forEach(file => data.append(files.name, file));
    data.append('workspace', form.elements.workspace?.value ?? '');
    const request = await post(form.getAttribute('action'), data);
    if (request.status !== 200) {
      throw problemOf(request);
    }
    return request.responseURL;
  }

  function dropTrial() {
    trial?.then(address => fetch(address + '/delete', {method: 'POST', keepalive: true, redirect: 'manual'})).catch(() => {});
    run = trial = null;
  }

  async function describe(row) {
    const [input, output] = row.children;
    const pattern = input.value;
    if (!pattern.trim() || (files && !files.files.length)) {
      output.textContent = pattern.trim() ? 'Choose files to see what this matches.' : '';
      return;
    }
    if (!run) {
      output.textContent = 'Reading the files…';
    }
    const asked = run ??= trial = upload();
    try {
      const address = await asked;
      const answer = await fetch(`${address}/matches?${new URLSearchParams({pattern})}`);
      const body = await (answer.ok ? answer.text() : answer.json());
      if (asked !== run || pattern !== input.value) {
        return;
      }
      if (!answer.ok) {
        throw body;
      }
      output.replaceChildren(...new DOMParser().parseFromString(body, 'text/html').body.childNodes);
      if (answer.status === 202) {
        await pause(500);
        describe(row);
      }
    } catch (problem) {
      if (asked !== run) {
        return;
      }
      output.textContent = '';
      clearProblems(form);
      showProblem(form, problem.detail ? problem : {detail: 'The service did not answer.', field: input.name});
    }
  }

  const describeAll = () => list.querySelectorAll('.pattern').forEach(describe);

  list.addEventListener('input', async ({target}) => {
    const row = target.parentElement;
    if (target.value && !row.nextElementSibling.matches('.pattern')) {
      const blank = row.cloneNode(true);
      Object.assign(blank.children[0], {value: '', placeholder: 'Another pattern'});
      blank.children[1].textContent = '';
      row.after(blank);
    }
    const typed = target.value;
    await pause(200);
    if (typed === target.value) {
      describe(row);
    }
  });
  for (const source of [files, form.elements.workspace]) {
    source?.addEventListener('change', () => {
      dropTrial();
      clearProblems(form);
      describeAll();
    });
  }
  if (files) {
    addEventListener('pagehide', dropTrial);
  }
  describeAll();
}

document.querySelectorAll('form[data-matches]').forEach(showMatches);

// A drawing that is wider than the screen starts at its subject.
for (const centre of document.querySelectorAll('.drawing .centre')) {
  const frame = centre.closest('.scroll');
  const [inner, outer] = [centre, frame].map(element => element.getBoundingClientRect());
  frame.scrollLeft = (inner.left + inner.right - outer.left - outer.right) / 2;
}

const menu = document.querySelector('.menu');
addEventListener('click', event => event.target.closest('.menu summary') || menu?.removeAttribute('open'));
addEventListener('keydown', event => {
  if (event.key === 'Escape' && menu?.open) {
    menu.open = false;
    menu.querySelector('summary').focus();
  }
});
