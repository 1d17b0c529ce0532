export const bearerTokenIn = (headers: Headers) => /^Bearer +(.+)$/i.exec(headers.get("authorization") ?? "")?.[1];
