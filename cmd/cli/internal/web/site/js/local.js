// A browser runs no module from a file: address, and would show an empty page. So this is a plain script.

if (location.protocol === "file:") {
  const advice = "This page needs a web server. In its folder, run python3 -m http.server --bind 127.0.0.1, and open http://127.0.0.1:8000/";
  document.getElementById("loading")?.replaceChildren(advice);
}
