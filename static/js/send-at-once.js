// A link in a message then takes one click, yet a mail server that fetches it changes nothing.
for (const form of document.querySelectorAll("[data-send-at-once]")) form.submit();
