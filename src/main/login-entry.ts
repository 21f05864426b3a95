import { homedir } from 'node:os'
import path from 'node:path'
import { resourceFile } from '../services/installation.ts'
import { escapeMarkup } from './wording.ts'

export const APP_ID = 'app.pulseboard.desktop'

export interface LoginEntry {
  file: string
  content: string
}

/** The Desktop Entry format escapes twice: once inside the quotes, and once for the value as a whole. */
function desktopArgument(argument: string): string {
  const quoted = `"${argument.replace(/["`$\\]/g, '\\$&')}"`
  return quoted.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('%', '%%')
}

export function autostartEntry(command: string[]): LoginEntry {
  const configuration = process.env.XDG_CONFIG_HOME || path.join(homedir(), '.config')
  return {
    file: path.join(configuration, 'autostart', 'pulseboard.desktop'),
    content: `[Desktop Entry]
Type=Application
Name=Pulseboard
Icon=${resourceFile('icons', 'app.png')}
Exec=${command.map(desktopArgument).join(' ')}
Terminal=false
`,
  }
}

/** A login item cannot carry arguments on macOS, and a launch agent can. */
export function launchAgentEntry(command: string[]): LoginEntry {
  const strings = command.map((argument) => `<string>${escapeMarkup(argument)}</string>`)
  return {
    file: path.join(homedir(), 'Library', 'LaunchAgents', `${APP_ID}.plist`),
    content: `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
<key>Label</key><string>${APP_ID}</string>
<key>ProgramArguments</key><array>${strings.join('')}</array>
<key>RunAtLoad</key><true/>
<key>ProcessType</key><string>Interactive</string>
</dict>
</plist>
`,
  }
}
