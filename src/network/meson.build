library_sources += files(
  'blueprint.c',
  'choices.c',
  'composer.c',
  'likeness.c',
  'likeness_flow.c',
  'likeness_form.c',
  'likeness_guess.c',
  'likeness_proof.c',
  'survey.c',
  'survey_live.c',
  'survey_values.c',
  'zones.c',
)
