# A schema: nut build INDEX INPUT --schema FILE. docs/building.md explains each part.

id: id                                    # or a list of fields

fields:                                   # other fields are stored and returned, but not searched
  title: {type: text, boost: 2, sort: ignore-case}  # a match here counts twice; it can be sorted by
  authors: {type: text, keyword: true, split: ","}  # a joined list, to search and to facet by
  shop.city: keyword                      # a field of a nested object
  body: {type: text, analyzer: english}   # stems words and drops stop words
  topic: keyword                          # an exact string, to filter, sort or facet by
  words: long
  price: {type: double, format: decimal-comma}
  in_stock: boolean
  published: date

synonyms:
  - tv, television
  - nyc => new york

# Three levels: the last 30 days, the rest of the last year, and everything older.
levels: {field: published, ages: [30d, 365d]}
