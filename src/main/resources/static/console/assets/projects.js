// The forms of projects: fields that follow a choice, ticked objects, and the preview of a change.

import {clearProblems, post, problemOf, showProblem} from './forms.js';

/** `data-when="step skip exclude"` shows a part only while the field `step` has one of those values. */
function follow(form) {
  for (const part of form.querySelectorAll('[data-when]')) {
    const [field, ...values] = part.dataset.when.split(' ');
    part.hidden = !values.includes(form.elements[field].value);
    // Enter would press a hidden button, and a hidden field would still be sent.
    [part, ...part.querySelectorAll('input, button')].forEach(control => control.disabled = part.hidden);
  }
}

/** A preview holds for the form as it was, and so does its button. */
function changed(form) {
  form.querySelector('.preview')?.replaceChildren();
  follow(form);
}

async function preview(form, button) {
  const data = new FormData(form);
  const target = form.querySelector('.preview');
  const waiting = document.createComment('');
  clearProblems(form);
  target.replaceChildren(waiting);
  form.ariaBusy = 'true';
  const request = await post(button.formAction, form.enctype === 'multipart/form-data' ? data : new URLSearchParams(data));
  form.ariaBusy = null;
  if (request.status !== 200) {
    showProblem(form, problemOf(request))?.focus();
  } else if (waiting.isConnected) {
    target.innerHTML = request.responseText;
    target.focus();
  }
}

for (const form of document.forms) {
  follow(form);
  form.addEventListener('input', () => changed(form));
  form.addEventListener('change', event => event.target.matches('[type=file], select') && changed(form));
  form.addEventListener('submit', event => {
    if (event.submitter?.hasAttribute('data-preview') && !form.ariaBusy) {
      event.preventDefault();
      event.stopPropagation();
      preview(form, event.submitter);
    }
  });
}

for (const list of document.querySelectorAll('.picking:has(.picked)')) {
  const form = list.querySelector('.picked');
  const all = list.querySelector('[data-all]');
  const boxes = [...list.querySelectorAll('[name=ids]')];
  const count = () => {
    const ticked = boxes.filter(box => box.checked);
    all.checked = ticked.length === boxes.length;
    all.indeterminate = ticked.length > 0 && !all.checked;
    form.querySelector('output').textContent = `${ticked.length} ticked`;
    form.elements.task.value = ticked.find(box => box.dataset.task)?.dataset.task ?? form.elements.task.value;
    changed(form);
  };
  list.querySelector('table').addEventListener('change', event => {
    if (event.target === all) {
      boxes.forEach(box => box.checked = all.checked);
    }
    count();
  });
  form.addEventListener('problem', ({target: error, detail: problem}) => {
    const ticked = boxes.filter(box => box.checked);
    const inTheWay = ticked.filter(box => problem.objects?.includes(box.value));
    if (inTheWay.length > 0 && inTheWay.length < ticked.length) {
      const untick = Object.assign(document.createElement('button'), {type: 'button', className: 'slim', textContent: `Untick the ${inTheWay.length} in the way`});
      untick.addEventListener('click', () => {
        inTheWay.forEach(box => box.checked = false);
        clearProblems(form);
        count();
        form.elements.step.focus();
      });
      error.append(' ', untick);
    }
  });
  // The bar comes after all rows, which is far by Tab.
  list.querySelector('table').addEventListener('keydown', event => {
    if (event.key === 'Enter' && event.target.type === 'checkbox') {
      event.preventDefault();
      form.elements.step.focus();
    }
  });
  // Going back restores the ticks after the script has run.
  addEventListener('pageshow', count);
}

// A new project's code follows its name, until somebody types one.
for (const code of document.querySelectorAll('[data-from]')) {
  const name = code.form.elements[code.dataset.from];
  const typed = new AbortController();
  code.addEventListener('input', () => typed.abort());
  name.addEventListener('input', () => {
    code.value = (name.value.normalize('NFD').replace(/\p{M}/gu, '').toUpperCase().match(/[A-Z0-9]+/g) ?? []).join('-').slice(0, 64);
  }, typed);
}
