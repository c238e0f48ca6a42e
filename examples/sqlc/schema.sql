CREATE TEMPORARY TABLE books (
    id        bigserial PRIMARY KEY,
    title     text NOT NULL,
    pages     integer,
    price     numeric(8, 2),
    published date,
    due       timestamptz
);
