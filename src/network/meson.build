library_sources += files(
  'blueprint.c',
  'choices.c',
  'composer.c',
  'survey.c',
  'survey_live.c',
  'survey_values.c',
  'zones.c',
)
