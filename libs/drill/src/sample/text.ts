/** What quoting in SQL, arrays, row text or JSON could get wrong. */
export const AWKWARD_TEXT = 'Café 测试 😀, "quoted" (it\'s) {a,b} back\\slash\tNULL\nand a second line.';
