import type { Integration } from '@sluice/contracts';

export const isUnconnected = ({ state }: Integration) => state === 'down' || state === 'needs sign-in';
