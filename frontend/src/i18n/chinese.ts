/** Every feature's Chinese, in one chunk that English users never load. */
export const files = import.meta.glob<Record<string, string>>("../**/*zh.json", { eager: true, import: "default" });

export const translations = new Map(Object.values(files).flatMap((file) => Object.entries(file)));
