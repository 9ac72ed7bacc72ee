import type { SearchReply } from '@sluice/contracts';
import { findTool, type View } from '../scopes/view.ts';
import { browse } from './browse.ts';
import { find } from './find.ts';
import { lookUp } from './look-up.ts';
import { readQuestion, type SearchArguments } from './question.ts';

/** Answers one call of `search_tools`. `secret` signs its cursors. */
export function answer(view: View, request: SearchArguments, secret: string): SearchReply {
  const question = readQuestion(view, request, secret);
  if (!question.query) return browse(question);
  const named = findTool(view, question.query);
  return named ? lookUp(question, named) : find(question);
}
