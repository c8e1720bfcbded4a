// What every page of the console may ask for by attribute. Pages work without it, but then show a problem on a page of its own.

/** Posts a form's data, and gives the finished request. Only XMLHttpRequest tells how far an upload has come. */
export function post(address, body, onProgress) {
  return new Promise(resolve => {
    const request = new XMLHttpRequest();
    request.open('POST', address);
    request.upload.onprogress = event => onProgress?.(event.loaded / event.total);
    request.onloadend = () => resolve(request);
    request.send(body);
  });
}

export function problemOf(request) {
  return request.getResponseHeader('Content-Type')?.includes('json')
    ? JSON.parse(request.responseText)
    : {detail: 'The service did not answer. Check the connection, and try again.'};
}

export function clearProblems(form) {
  form.querySelectorAll('.error').forEach(error => error.remove());
  form.querySelectorAll('[aria-invalid]').forEach(input => input.removeAttribute('aria-invalid'));
}

/** Shows a problem under the field that it names, or else at the end of the form. Gives that field. */
export function showProblem(form, problem) {
  const error = Object.assign(document.createElement('p'), {className: 'error', role: 'alert', textContent: problem.detail});
  const input = problem.field
    ? form.querySelector(`[name="${CSS.escape(problem.field)}"]:not([type=hidden])`)
    : (problem.file || problem.status === 413 || problem.status === 422) && form.querySelector('[type=file]');
  (input && input.closest('.field') || form).append(error);
  error.dispatchEvent(new CustomEvent('problem', {bubbles: true, detail: problem}));
  error.closest('details')?.setAttribute('open', '');
  error.scrollIntoView({block: 'nearest'});
  if (input) {
    input.ariaInvalid = 'true';
  }
  return input || null;
}

/** Sends a form in place, so that a refusal loses neither what was typed nor the chosen files. */
async function send(form, button) {
  const data = new FormData(form, button);
  const bar = form.querySelector('progress[data-upload]');
  clearProblems(form);
  form.ariaBusy = 'true';
  bar?.removeAttribute('hidden');
  const address = new URL(button?.getAttribute('formaction') ?? form.getAttribute('action'), location).href.split('#')[0];
  const request = await post(
    address,
    form.enctype === 'multipart/form-data' ? data : new URLSearchParams(data),
    share => bar?.setAttribute('value', share));
  form.ariaBusy = null;
  bar?.setAttribute('hidden', '');
  // A form that was saved in part is told its new version, so that it can be sent again.
  for (const [name, value] of new URLSearchParams(request.getResponseHeader('Waveplan-Form') ?? '')) {
    form.elements[name].value = value;
  }
  // A form that was answered with a redirect has done its work, even if the page that it leads to is gone.
  const redirected = request.responseURL && request.responseURL !== address;
  if (!redirected && (request.status < 200 || request.status >= 300)) {
    showProblem(form, problemOf(request))?.focus();
  } else if (request.responseURL === location.href.split('#')[0]) {
    location.reload();
  } else {
    location.assign(request.responseURL + location.hash);
  }
}

document.addEventListener('submit', event => {
  const form = event.target;
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (form.ariaBusy || (question && !confirm(question))) {
    event.preventDefault();
  } else if ('send' in form.dataset) {
    event.preventDefault();
    send(form, event.submitter);
  }
});

/** The files below a dropped folder, each named by its path. */
async function filesOf(entry) {
  if (entry.isFile) {
    return [new File([await new Promise((resolve, reject) => entry.file(resolve, reject))], entry.fullPath.slice(1))];
  }
  const reader = entry.createReader();
  const files = [];
  for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length;) {
    files.push(await Promise.all(batch.filter(child => child.name !== '.git').map(filesOf)));
  }
  return files.flat(2);
}

for (const zone of document.querySelectorAll('.drop')) {
  const input = zone.querySelector('input');
  input.addEventListener('change', () => {
    const names = [...input.files].map(file => file.name);
    const more = names.length > 3 ? ` and ${(names.length - 3).toLocaleString('en')} more` : '';
    zone.querySelector('output').textContent = names.slice(0, 3).join(', ') + more;
  });
  zone.addEventListener('dragenter', () => zone.classList.add('over'));
  zone.addEventListener('dragleave', () => zone.classList.remove('over'));
  zone.addEventListener('drop', async event => {
    event.preventDefault();
    zone.classList.remove('over');
    const dropped = [...event.dataTransfer.items].filter(item => item.kind === 'file').map(item => {
      const entry = item.webkitGetAsEntry();
      return entry ? filesOf(entry) : item.getAsFile();
    });
    const chosen = new DataTransfer();
    (await Promise.all(dropped)).flat().forEach(file => chosen.items.add(file));
    input.files = chosen.files;
    input.dispatchEvent(new Event('change', {bubbles: true}));
  });
}

/** This page as it is now; null if the service, or a proxy in front of it, can't give it. */
async function currentPage() {
  try {
    const answer = await fetch(location.href, {headers: {Accept: 'text/html'}, signal: AbortSignal.timeout(15_000)});
    return answer.status < 500 && answer.status !== 429 ? await answer.text() : null;
  } catch {
    return null;
  }
}

/** Keeps an element current, says so when it can't, and loads the page anew once the server no longer marks it. */
async function refresh(element, delay, seenAt = new Date()) {
  await new Promise(resolve => setTimeout(resolve, delay));
  const html = await currentPage();
  const warning = document.getElementById('out-of-contact');
  if (html === null && !warning) {
    element.before(Object.assign(document.createElement('p'), {
      id: 'out-of-contact', className: 'notice warn', role: 'alert',
      textContent: `This page has lost contact with the service, and shows how things stood at ${seenAt.toLocaleTimeString()}. It keeps trying.`,
    }));
  }
  if (html !== null) {
    warning?.remove();
    const fresh = new DOMParser().parseFromString(html, 'text/html').querySelector(`#${element.id}[data-refresh]`);
    if (!fresh) {
      return location.reload();
    }
    // A button that is replaced while it is pressed never gets its click.
    if (fresh.innerHTML !== element.innerHTML && !element.matches(':active')) {
      const focused = document.activeElement;
      const heir = [...fresh.querySelectorAll('a, button')].find(other => element.contains(focused) && other.isEqualNode(focused));
      element.replaceChildren(...fresh.childNodes);
      heir?.focus({preventScroll: true});
    }
  }
  refresh(element, Math.min(2 * delay, 1000), html === null ? seenAt : new Date());
}

document.querySelectorAll('[data-refresh]').forEach(element => refresh(element, 150));
