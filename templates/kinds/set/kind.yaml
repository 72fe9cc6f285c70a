extends: map
summary: a concurrent hash table of keys alone
position: 8
types: [key]
element_alias: of
