"use strict";

const STORAGE_WAIT_MS = 4000;
const LONGEST_POLL_MS = 5000;

// One request to the platform's storage. It rejects when the platform refuses or stays silent.
function askPlatform(place, subject, value) {
  return new Promise((resolve, reject) => {
    const id = crypto.randomUUID();
    addEventListener("message", ({ origin, data }) => {
      if (origin !== place.origin || data?.message_id !== id) return;
      if (data.subject !== `${subject}.response`) return;
      if (data.error) reject(new Error(data.error.message));
      else resolve(data.value);
    });
    setTimeout(reject, STORAGE_WAIT_MS, new Error("The platform did not answer."));
    const frame = place.frame === "_parent" ? parent : parent.frames[place.frame];
    frame.postMessage({ subject, message_id: id, key: place.key, value }, place.origin);
  });
}

function showFallback() {
  document.getElementById("fallback").hidden = false;
}

function followProgress(line, wait = 200) {
  setTimeout(async () => {
    try {
      const response = await fetch(line.dataset.status);
      // A refusal has a page of its own. An outage is waited out.
      if (response.status >= 400 && response.status < 500) return location.reload();
      const { done, text } = await response.json();
      if (done) return location.reload();
      if (line.textContent !== text) line.textContent = text;
    } catch {
      // The upload is stored, and the next poll will tell.
    }
    followProgress(line, Math.min(wait * 1.5, LONGEST_POLL_MS));
  }, wait);
}

const behaviours = {
  "[data-put]"(element) {
    const place = JSON.parse(element.dataset.put);
    askPlatform(place, "lti.put_data", place.value).then(
      () => location.replace(place.onward),
      showFallback,
    );
  },
  "[data-get]"(form) {
    askPlatform(JSON.parse(form.dataset.get), "lti.get_data").then((proof) => {
      form.elements.proof.value = proof ?? "";
      form.submit();
    }, showFallback);
  },
  "[data-send]": (form) => form.submit(),
  "[data-status]": (line) => followProgress(line),
  "[data-most-bytes]"(input) {
    input.addEventListener("change", () => {
      const isTooLarge = input.files[0]?.size > Number(input.dataset.mostBytes);
      input.setCustomValidity(isTooLarge ? input.dataset.tooLarge : "");
      if (isTooLarge) input.reportValidity();
    });
  },
};

for (const [selector, start] of Object.entries(behaviours)) {
  document.querySelectorAll(selector).forEach((element) => start(element));
}
