-- Each secret from before a rotation, as {HASH: END OF ITS GRACE}. It replaces two columns that held only one.
alter table gateway.keys add column previous_secrets jsonb not null default '{}';

update gateway.keys set previous_secrets = jsonb_build_object(previous_hash, previous_expires_at)
where previous_expires_at > now();

alter table gateway.keys drop column previous_hash, drop column previous_expires_at;

create index on gateway.keys using gin (previous_secrets);
