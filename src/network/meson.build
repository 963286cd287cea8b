library_sources += files(
  'blueprint.c',
  'composer.c',
  'survey.c',
  'survey_facts.c',
  'survey_live.c',
  'survey_values.c',
  'survey_walk.c',
  'zones.c',
)
