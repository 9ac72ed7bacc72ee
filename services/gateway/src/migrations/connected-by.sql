-- The person who made the sign-in, so that disabling them ends a shared one too.
alter table gateway.credentials add column connected_by_id text references gateway.people;

-- Earlier rows have only that person's label, which counts where it is one person's alone.
update gateway.credentials set connected_by_id = coalesce(person_id, (
  select min(id) from gateway.people where coalesce(email, name) = connected_by having count(*) = 1))
where connected_by <> 'admin token';
