import { usePreferences } from '../../../stores/preferences.ts'

/** Each sound's notes, in hertz. */
const SOUNDS = { done: [660, 880], discard: [440, 330], delete: [260, 180] }
const NOTE_SECONDS = 0.09

export function playSound(name: keyof typeof SOUNDS): void {
  if (!usePreferences.getState().sounds) return
  const audio = new AudioContext()
  const notes = SOUNDS[name]
  const length = (notes.length + 1) * NOTE_SECONDS
  const tone = new OscillatorNode(audio)
  const volume = new GainNode(audio)
  for (const [index, pitch] of notes.entries()) tone.frequency.setValueAtTime(pitch, index * NOTE_SECONDS)
  volume.gain.setValueAtTime(0.08, 0).exponentialRampToValueAtTime(0.001, length)
  tone.connect(volume).connect(audio.destination)
  tone.onended = () => audio.close()
  tone.start()
  tone.stop(length)
}
