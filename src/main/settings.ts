import fs from 'node:fs'
import path from 'node:path'
import { app } from 'electron'
import Store from 'electron-store'
import * as v from 'valibot'
import { DEFAULT_PREFERENCES, type Preferences, preferencesSchema } from '../api/client.ts'
import { languageFor } from '../core/messages/catalogue.ts'
import { userFolder } from '../services/projects/user-folder.ts'
import { PRIVATE_FILE } from '../services/storage/atomic-write.ts'
import { MESSAGES, type Messages } from './messages.ts'

const FORMAT_VERSION = 1

const integer = v.pipe(v.number(), v.integer())
const placeSchema = v.object({ x: integer, y: integer, width: integer, height: integer, maximized: v.boolean() })
type WindowPlace = v.InferOutput<typeof placeSchema>

/** A file that cannot be read is set aside, so that the app starts and nothing the person wrote is lost. */
function openStore(): Store {
  const options = {
    cwd: userFolder(),
    name: 'preferences',
    configFileMode: PRIVATE_FILE,
    // Trimming drops the byte order mark that some editors add.
    deserialize: (text: string) => v.parse(v.record(v.string(), v.unknown()), JSON.parse(text.trim())),
  }
  try {
    return new Store(options)
  } catch {
    fs.renameSync(path.join(options.cwd, 'preferences.json'), path.join(options.cwd, 'preferences.damaged.json'))
    return new Store(options)
  }
}

/** The person's preferences, and where the window last was. */
export class Settings {
  preferences: Preferences
  windowPlace: WindowPlace | undefined

  constructor() {
    const stored = openStore().store
    // One value that makes no sense falls back by itself, and the others stay.
    const valid = Object.entries(preferencesSchema.entries).filter(([key, schema]) => v.is(schema, stored[key]))
    this.preferences = { ...DEFAULT_PREFERENCES, ...Object.fromEntries(valid.map(([key]) => [key, stored[key]])) }
    this.windowPlace = v.is(placeSchema, stored.window) ? stored.window : undefined
  }

  get messages(): Messages {
    const { language } = this.preferences
    return MESSAGES[language === 'system' ? languageFor(app.getLocale()) : language]
  }

  change(change: Partial<Preferences>): void {
    openStore().set({ formatVersion: FORMAT_VERSION, ...change })
    this.preferences = { ...this.preferences, ...change }
  }

  keepWindowPlace(place: WindowPlace): void {
    this.windowPlace = place
    openStore().set({ formatVersion: FORMAT_VERSION, window: place })
  }
}
