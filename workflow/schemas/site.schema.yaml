$schema: https://json-schema.org/draft/2020-12/schema
type: object
additionalProperties: false
properties:
  account: {type: [string, integer, "null"]}
  partition: {type: [string, "null"]}
  modules: {$ref: "#/$defs/words"}
  container: {$ref: "#/$defs/words"}
  mpirun: {$ref: "#/$defs/words"}
  scratch: {type: [string, "null"], minLength: 1}
$defs:
  words: {type: [array, "null"], items: {type: string}}
