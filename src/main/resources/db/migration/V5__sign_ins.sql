-- Who is signed in to the console.
create table sign_ins (
    sha256  text primary key, -- of the ticket in the cookie
    secret  bytea  not null,  -- the key or token, encrypted with the ticket
    ends_at bigint not null   -- milliseconds since 1970
);
