const form = document.querySelector('#apply');
const outcome = document.querySelector('#outcome');

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  try {
    const response = await fetch(form.action, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(Object.fromEntries(new FormData(form))),
    });
    const { application_id, error } = await response.json();
    outcome.textContent = error ?? `Application ${application_id} now waits for the steward.`;
    if (response.ok) form.reset();
  } catch {
    outcome.textContent = 'The server did not answer. Your text is still here; try again.';
  }
});
