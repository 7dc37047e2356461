// Plays the robot's own tunes in the browser, at the volume that is set.

import { settings } from './api.js';
import { fill, html, icon, set } from './dom.js';
import { KIOSK, asked } from './screen.js';
import { text } from './texts.js';

const USUAL_PERCENT = 50;
const LONGEST_DELAY_MS = 500;
const BEEP = /** @type {[number, number][]} */ ([[880, 90]]);

/** @type {AudioContext | undefined} */
let speaker;
let percent = USUAL_PERCENT;
let muted = false;

/** Goes back to the volume in the address, or else to the one that this browser last set. A kiosk remembers none. */
export function restoreVolume() {
  const wanted = parseFloat(asked.get('volume') ?? (KIOSK ? '' : settings.volume));
  percent = Number.isNaN(wanted) ? USUAL_PERCENT : Math.min(Math.max(wanted, 0), 100);
  muted = !KIOSK && !asked.has('volume') && settings.muted === 'yes';
}
restoreVolume();

/** @param {import('./types.js').Sound['notes']} notes */
export async function playNotes(notes) {
  if (muted || percent === 0) return;
  speaker ??= new AudioContext();
  // Most browsers stay silent until the page has been touched, and would then play all that was held back.
  const askedAt = performance.now();
  await speaker.resume();
  if (performance.now() - askedAt > LONGEST_DELAY_MS) return;

  const loudness = (percent / 100) ** 2; // The ear hears the square as even steps.
  let start = speaker.currentTime;
  for (const [hertz, lengthMs] of notes) {
    const end = start + lengthMs / 1000;
    const tone = new OscillatorNode(speaker, { type: 'triangle', frequency: hertz });
    const volume = new GainNode(speaker);
    volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.08 * loudness, end);
    tone.connect(volume).connect(speaker.destination);
    tone.start(start);
    tone.stop(end);
    start = end;
  }
}

/** The button that mutes, and the slider for the volume. */
export function soundControls() {
  const button = html('button', { class: 'bar-button', 'aria-label': text('sound'), title: text('sound') });
  const slider = html('input', { type: 'range', min: 0, max: 100, step: 5, 'aria-label': text('volume') });
  function show() {
    const silent = muted || percent === 0;
    fill(set(button, { 'aria-pressed': String(!silent) }), icon(silent ? 'mute' : 'sound'));
    slider.value = String(muted ? 0 : percent);
  }
  function changed() {
    if (!KIOSK) Object.assign(settings, { muted: muted ? 'yes' : 'no', volume: String(percent) });
    show();
    playNotes(BEEP);
  }
  button.addEventListener('click', () => {
    muted = !muted && percent > 0;
    percent ||= USUAL_PERCENT;
    changed();
  });
  slider.addEventListener('change', () => {
    percent = slider.valueAsNumber;
    muted = false;
    changed();
  });
  show();
  return html('div', { class: 'sound' }, button, slider);
}
