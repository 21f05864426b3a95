import { describe, expect, test } from 'vitest'
import { redact } from '../../src/core/redact.ts'

// Built from parts, so that no scanner takes this file for a leak.
const body = 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'
const pem = (edge) => `-----${edge} RSA PRIVATE KEY-----`

describe('redact', () => {
  test.each([
    [`use sk-ant-api03-${body} for it`, 'use [redacted] for it'],
    [`用这个ghp_${body}试试`, '用这个[redacted]试试'],
    [`id AKIA${'IOSFODNN7EXAMPLE'}.`, 'id [redacted].'],
    [`eyJ${body}.eyJ${body}.${body}`, '[redacted]'],
    ['postgres://app:p@ss:w0rd@db.local:5432/shop', 'postgres://app:[redacted]@db.local:5432/shop'],
    ['redis://:hunter2@localhost', 'redis://:[redacted]@localhost'],
    [`curl -H "Authorization: Bearer ${body}" x`, 'curl -H "Authorization: Bearer [redacted]" x'],
    ['curl -s -u admin:letmein https://x.test', 'curl -s -u admin:[redacted] https://x.test'],
    ['DB_PASSWORD=swordfish\r\nPORT=80', 'DB_PASSWORD=[redacted]\r\nPORT=80'],
    [`AWS_SECRET_ACCESS_KEY=${body}/x+y`, 'AWS_SECRET_ACCESS_KEY=[redacted]'],
    ['{"password": "correct horse"}', '{"password": "[redacted]"}'],
    [`apiKey: '${body}',`, "apiKey: '[redacted]',"],
    ['the password is hunter2, try it', 'the password is [redacted], try it'],
    ['login --password s3cret! --verbose', 'login --password [redacted] --verbose'],
    ['数据库密码是abc12345，请连接', '数据库密码是[redacted]，请连接'],
    [`before\n${pem('BEGIN')}\n${body}\n${body}\n${pem('END')}\nafter`, 'before\n[redacted]\nafter'],
    [`${pem('BEGIN')}\n${body}\n${body}`, '[redacted]'],
  ])('removes the secret from %j', (text, expected) => {
    expect(redact(text)).toBe(expected)
    expect(redact(expected)).toBe(expected)
  })

  test.each([
    'revert 9fceb02d0ae598e95dc970b74767f19372d61af8 and 03bb21a',
    'session dc4eae01-714f-40c8-a499-ce0a702fd3ec',
    'see src/auth/password-reset/token.ts:120 and task-queue-worker-retry-policy-settings.md',
    'fix token.ts: the token is expired and the password is wrong',
    'Reset password: send the email first',
    'const token = await getToken(user)',
    'password: string; apiKey: process.env.API_KEY',
    'API_KEY=$OPENAI_KEY max_tokens=128000 PWD=/home/dev/shop',
    'private_key: /etc/ssl/private/site.pem',
    'git@github.com:acme/shop.git and http://localhost:3000/@me and ssh://git@host/x',
  ])('leaves %j alone', (text) => {
    expect(redact(text)).toBe(text)
  })

  test('finishes on megabytes of text made to force backtracking', () => {
    for (const unit of ['eyJ', 'eyJaaaaaaaa-', '://a:', 'token ', 'bearer ', 'curl ', 'a', ' ', `${pem('BEGIN')} x`]) {
      expect(redact(`${unit.repeat(1_000_000 / unit.length)} sk-${body}`)).not.toContain(body)
    }
  })
})
