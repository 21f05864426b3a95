import { transport } from '../../client/transport.ts'
import type { Feature } from '../../registry/feature.ts'
import { FollowedSession, OfflineNotice, OfflineStatus } from './banners.tsx'

// Not lazy: the notice is needed just when nothing more can be fetched.
export const feature: Feature = transport.desktop
  ? {}
  : { banners: [OfflineNotice, FollowedSession], status: [OfflineStatus] }
