-- What the ranker read in a few tools, so that a restart need not read them again. Any row can be made anew.
create table catalog.analyses (
  stamp text primary key,
  packed bytea not null
);
