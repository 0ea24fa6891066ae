typedef struct {
$fields
    int in_range;
} ${name}_result;

/*
$description
 */
static inline ${name}_result $name(
    $arguments)
{
    ${name}_result result;
$body
    result.in_range = $in_range;
    return result;
}
