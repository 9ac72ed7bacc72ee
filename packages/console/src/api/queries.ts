import { notifications } from '@mantine/notifications';
import type { Page, Session, Status } from '@sluice/contracts';
import {
  keepPreviousData,
  MutationCache,
  QueryCache,
  QueryClient,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { ApiError, send, withQuery } from './client.ts';

/** How often a page that shows live state asks again, while it is visible. */
const LIVE_MS = 5000;
const FAILURE_SHOWN_MS = 10_000;
const PAGE_SIZE = 50;

function noticeSignOut(error: Error) {
  if (error instanceof ApiError && error.status === 401) void queryClient.invalidateQueries({ queryKey: ['/session'] });
}

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
  defaultOptions: {
    // A gateway on this machine answers even when the browser believes that it is offline.
    queries: { retry: false, staleTime: 2000, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

interface ReadOptions {
  /** Asks again every few seconds. */
  live?: boolean;
  enabled?: boolean;
  /** Goes on showing the last reply while another filter loads. */
  steady?: boolean;
}

const optionsOf = ({ live, enabled, steady }: ReadOptions) => ({
  enabled,
  refetchInterval: live ? LIVE_MS : undefined,
  placeholderData: steady ? keepPreviousData : undefined,
});

export const useGet = <Reply>(path: string, options: ReadOptions = {}) =>
  useQuery({ queryKey: [path], queryFn: () => send<Reply>('GET', path), ...optionsOf(options) });

/** A POST that only computes. */
export const useComputed = <Reply>(path: string, body: object, options: ReadOptions = {}) =>
  useQuery({ queryKey: [path, body], queryFn: () => send<Reply>('POST', path, body), ...optionsOf(options) });

/** A list that comes whole. */
export const useList = <Item>(path: string, options: ReadOptions = {}) =>
  useQuery({
    queryKey: [path],
    queryFn: () => send<Page<Item>>('GET', path),
    select: (page) => page.items,
    ...optionsOf(options),
  });

export const usePages = <Item>(path: string, filters: Record<string, string | undefined>, live?: boolean) =>
  useInfiniteQuery({
    queryKey: [path, filters],
    queryFn: ({ pageParam }) =>
      send<Page<Item>>('GET', withQuery(path, { ...filters, limit: PAGE_SIZE, cursor: pageParam })),
    initialPageParam: '',
    getNextPageParam: (page) => page.cursor,
    select: ({ pages }) => pages.flatMap((page) => page.items),
    ...optionsOf({ live, steady: true }),
  });

export const useSession = () => useGet<Session>('/session');
export const useStatus = (enabled = true) => useGet<Status>('/status', { live: true, enabled });
export const useNames = (path: string) => useList<{ name: string }>(path).data?.map(({ name }) => name) ?? [];

/** A change whose form shows its failure. Whatever is on screen is read again afterwards. */
export function useChange<Reply, Input = void>(
  change: (input: Input) => Promise<Reply>,
  onSuccess?: (reply: Reply) => void,
) {
  return useMutation({ mutationFn: change, onSuccess, onSettled: () => void queryClient.invalidateQueries() });
}

export const announce = (message: string) => notifications.show({ message, role: 'status' });

/** A change made by one click, whose outcome is announced. */
export function useAction<Input = void>(change: (input: Input) => Promise<unknown>, done?: string) {
  return useMutation({
    mutationFn: change,
    onSuccess: () => done && announce(done),
    onError: ({ message }) => notifications.show({ message, color: 'red', autoClose: FAILURE_SHOWN_MS }),
    onSettled: () => queryClient.invalidateQueries(),
  });
}
