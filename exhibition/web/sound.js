// Plays the robot's own tunes in the browser.

import { settings } from './api.js';
import { fill, html, icon, set } from './dom.js';
import { text } from './texts.js';

/** @type {AudioContext | undefined} */
let speaker;

/** @param {import('./types.js').Sound['notes']} notes */
export function playNotes(notes) {
  // A browser stays silent until the page has been touched, and would then play all that was held back.
  if (settings.muted === 'yes' || navigator.userActivation?.hasBeenActive === false) return;
  speaker ??= new AudioContext();
  let start = speaker.currentTime;
  for (const [hertz, lengthMs] of notes) {
    const end = start + lengthMs / 1000;
    const tone = new OscillatorNode(speaker, { type: 'triangle', frequency: hertz });
    const volume = new GainNode(speaker);
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.02, end);
    tone.connect(volume).connect(speaker.destination);
    tone.start(start);
    tone.stop(end);
    start = end;
  }
}

export function soundButton() {
  const button = html('button', { class: 'bar-button', 'aria-label': text('sound'), title: text('sound') });
  const show = () => {
    const muted = settings.muted === 'yes';
    fill(set(button, { 'aria-pressed': String(!muted) }), icon(muted ? 'mute' : 'sound'));
  };
  button.addEventListener('click', () => {
    settings.muted = settings.muted === 'yes' ? 'no' : 'yes';
    show();
    playNotes([[880, 90]]);
  });
  show();
  return button;
}
