$schema: https://json-schema.org/draft/2020-12/schema
type: object
additionalProperties: false
required: [store, openfoam, spheroid, viscoelastic, active]
properties:
  store: {type: string, minLength: 1}
  solver: {$ref: "#/$defs/solver"}

  openfoam:
    type: object
    additionalProperties: false
    required: [tolerance]
    properties:
      tolerance: {$ref: "#/$defs/tolerance"}
      fineness: {type: number}
      estimate: {type: boolean}
      transient: {type: boolean}
      templates: {type: string}
      ranks: {type: integer}
      keep: {type: boolean}

  spheroid:
    type: object
    additionalProperties: false
    required: [domain, tolerance, datasets, crosscheck, crosscheck_limits, flows, closure, split, model]
    properties:
      domain: {enum: [large, doubled, paper]}
      tolerance: {$ref: "#/$defs/tolerance"}
      datasets: {$ref: "#/$defs/datasets", required: [spheroid]}
      solver: {$ref: "#/$defs/solver"}
      crosscheck: {$ref: "#/$defs/grids"}
      crosscheck_limits: {$ref: "#/$defs/limits"}
      flows: {type: object, additionalProperties: {$ref: "#/$defs/grids"}}
      closure: {$ref: "#/$defs/closure"}
      use: {$ref: "#/$defs/files"}
      compare: {$ref: "#/$defs/files"}
      split: {$ref: "#/$defs/split", properties: {by: {enum: [geometry, row]}}}
      model:
        type: object
        additionalProperties: false
        required: [seed, physics_weight, in_sphere_units, cd, cl, cm]
        properties:
          seed: {$ref: "#/$defs/seed"}
          physics_weight: {type: number, minimum: 0}
          in_sphere_units: {type: boolean}
          cd: {$ref: "#/$defs/network"}
          cl: {$ref: "#/$defs/network"}
          cm: {$ref: "#/$defs/network"}

  viscoelastic:
    type: object
    additionalProperties: false
    required: [domain, tolerance, datasets, crosscheck, crosscheck_limits, flows, closure, split, model, tune]
    properties:
      domain: {enum: [infinite]}
      tolerance: {$ref: "#/$defs/tolerance"}
      datasets: {$ref: "#/$defs/datasets", required: [oldroyd_b, giesekus]}
      solver: {$ref: "#/$defs/solver"}
      crosscheck: {$ref: "#/$defs/grids"}
      crosscheck_limits: {$ref: "#/$defs/limits"}
      flows: {type: object, additionalProperties: {$ref: "#/$defs/grids"}}
      closure: {$ref: "#/$defs/closure"}
      use: {$ref: "#/$defs/files"}
      compare: {$ref: "#/$defs/files"}
      split: {$ref: "#/$defs/split", properties: {by: {enum: [curve, row]}}}
      model:
        type: object
        additionalProperties: false
        required: [seed, balanced_rows, folds, oldroyd_b, smote]
        properties:
          seed: {$ref: "#/$defs/seed"}
          balanced_rows: {$ref: "#/$defs/count"}
          folds: {type: integer, minimum: 2}
          oldroyd_b: {$ref: "#/$defs/learners", required: [forest, xgboost, network]}
          smote: {$ref: "#/$defs/learners", required: [forest, xgboost, network, meta]}
      tune:
        type: object
        required: [candidates, folds, forest, xgboost, network, meta]
        propertyNames: {enum: [candidates, folds, forest, xgboost, network, meta]}
        properties:
          candidates: {$ref: "#/$defs/count"}
          folds: {type: integer, minimum: 2}
        additionalProperties: {type: object, additionalProperties: {type: array, minItems: 1}}

  active: {type: object} # see active.schema.yaml

$defs:
  seed: {type: integer, minimum: 0}
  count: {type: integer, minimum: 1}
  closure:
    type: object
    additionalProperties: false
    required: [datasets, calibrate_on, least_error, degrees, terms, steps, folds]
    properties:
      datasets: {type: array, minItems: 1, items: {type: string}}
      calibrate_on: {type: string}
      least_error: {type: number, exclusiveMinimum: 0}
      degrees: {type: array, minItems: 4, maxItems: 4, items: {$ref: "#/$defs/count"}}
      terms: {type: array, minItems: 1, items: {type: integer, minimum: 200}}
      steps: {$ref: "#/$defs/count"}
      folds: {type: integer, minimum: 2}
  files:
    type: object
    propertyNames: {pattern: '^\w+$'}
    additionalProperties: {type: string, minLength: 1}
  split:
    type: object
    additionalProperties: false
    required: [by, test_share, seed, repeats]
    properties:
      by: {type: string}
      test_share: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
      seed: {$ref: "#/$defs/seed"}
      repeats: {$ref: "#/$defs/count"}
      paper_repeats: {$ref: "#/$defs/count"}
  # The libraries' own keywords, which are checked when the model is built.
  learners:
    type: object
    propertyNames: {enum: [forest, xgboost, network, meta]}
    additionalProperties: {type: object}
  tolerance: {type: number, exclusiveMinimum: 0, maximum: 0.1}
  # Each dataset is a list of grids. The study checks their columns and ranges.
  datasets:
    type: object
    propertyNames: {pattern: '^\w+$'}
    additionalProperties:
      if: {type: object}
      then:
        additionalProperties: false
        required: [tolerance, cases]
        properties: {tolerance: {$ref: "#/$defs/tolerance"}, cases: {$ref: "#/$defs/grids"}}
      else: {$ref: "#/$defs/grids"}
  grids:
    type: array
    minItems: 1
    items:
      if: {required: [sample]}
      then: {$ref: "#/$defs/sample"}
      else: {type: object, additionalProperties: {type: array, minItems: 1, items: {type: number}}}
  sample:
    type: object
    properties:
      sample:
        type: object
        additionalProperties: false
        required: [curves, points]
        properties:
          curves: {$ref: "#/$defs/count"}
          points: {$ref: "#/$defs/count"}
          skip: {type: integer, minimum: 0}
          ends: {type: boolean}
          seed: {$ref: "#/$defs/seed"}
          at_most: {type: object, propertyNames: {const: Re}, additionalProperties: {type: number}}
      re_s: {type: object}
      wi: {type: object}
    additionalProperties: {type: [array, object]}
    patternProperties:
      ^(?!sample$):
        minItems: 1
        maxItems: 1
        items: {type: number}
        required: [from, to]
        additionalProperties: false
        properties: {from: {type: number}, to: {type: number}, power: {type: number, minimum: 0}}
  solver: {enum: [embedded, openfoam, rheotool]}
  limits:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [relative]
      properties: {relative: {type: number}, absolute: {type: number}}
  network:
    type: object
    additionalProperties: false
    required: [width, depth, dropout, steps, learning_rate]
    properties:
      width: {type: integer, minimum: 1}
      depth: {type: integer, minimum: 1}
      dropout: {type: number, minimum: 0, exclusiveMaximum: 1}
      steps: {type: integer, minimum: 10}
      learning_rate: {type: number, exclusiveMinimum: 0}
      batch: {type: integer, minimum: 2}
      gate_width: {$ref: "#/$defs/count"}
