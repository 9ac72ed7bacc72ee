import { Name } from '@sluice/contracts';
import Type from 'typebox';

export const API_PREFIX = '/api/v1';

export const ByName = Type.Object({ name: Name });
export const ById = Type.Object({ id: Type.String({ maxLength: 200 }) });
export const RowId = Type.String({ pattern: '^\\d{1,15}$' });
export const ByRowId = Type.Object({ id: RowId });
export const NO_CONTENT = { 204: Type.Null({ description: 'Done.' }) };
