-- Forms that a synthesizer may translate wrongly. Each result is a part of y.
library ieee;
use ieee.std_logic_1164.all, ieee.numeric_std.all;

entity forms is
  port (clk : in std_logic; a, b : in std_logic_vector(39 downto 0); y : out std_logic_vector(39 * 48 - 1 downto 0));
end;

architecture rtl of forms is
  type results is array (0 to 38) of signed(47 downto 0);
  type bytes is array (natural range <>) of unsigned(7 downto 0);
  type grid is array (0 to 2) of bytes(0 to 2);
  constant TABLE : bytes(1 to 5) := (x"11", x"F2", x"33", x"84", x"55");
  constant PLANE : grid := ((x"01", x"02", x"03"), (x"04", x"05", x"06"), (x"07", x"08", x"09"));
  signal r : results;
  signal s, t : signed(7 downto 0) := x"01";
  signal u : unsigned(7 downto 0) := x"01";
  signal i : integer range -2048 to 2047 := 1;
  signal n : natural range 0 to 31 := 0;
  signal row, column : natural range 0 to 2 := 0;
  signal ram : bytes(0 to 7) := (others => x"07");
  signal odd : bytes(4 downto 2) := (x"01", x"02", x"03");
  signal cells : grid := PLANE;
  signal fetched : unsigned(7 downto 0) := x"00";
  signal total : signed(39 downto 0) := x"8000000005";
  signal flags : std_logic_vector(0 to 31) := x"0000F00F";
  signal lanes : std_logic_vector(31 downto 0) := x"12345678";
  signal clear : std_logic := '0';

  function w(x : signed) return signed is begin return resize(x, 48); end;
  function w(x : unsigned) return signed is begin return signed(resize(x, 48)); end;
  function w(x : integer) return signed is begin return to_signed(x, 48); end;
  function w(x : boolean) return signed is begin if x then return w(1); else return w(0); end if; end;
begin
  s <= signed(a(7 downto 0));
  t <= signed(b(7 downto 1) & '1');
  u <= unsigned(a(7 downto 0));
  i <= to_integer(signed(b(11 downto 1) & '1'));
  n <= to_integer(unsigned(b(4 downto 0)));
  row <= to_integer(unsigned(b(9 downto 8))) mod 3;
  column <= to_integer(unsigned(b(11 downto 10))) mod 3;
  clear <= '1' when b(39 downto 36) = x"5" else '0';

  r(0) <= w(resize(signed(a), 8));
  r(1) <= w(ieee.numeric_std.resize(s * t, 1));
  r(2) <= w(resize(signed(a), t));
  r(3) <= w(signed(a) + (-3));
  r(4) <= w(signed(a xor x"F123456789"));
  r(5) <= w(i - s);
  r(6) <= w(s * i);
  r(7) <= w(300 * u);
  r(8) <= w(resize(signed(a) * (-3), 48));
  r(9) <= w(s / t);
  r(10) <= w(s rem t);
  r(11) <= w(s mod t);
  r(12) <= w(i / t);
  r(13) <= w(s mod i);
  r(14) <= w(signed(a) / (-300));
  r(15) <= w(i / 4);
  r(16) <= w(i mod 7);
  r(17) <= w(u < 256);
  r(18) <= w(u = n + 256);
  r(19) <= w(s >= i);
  r(20) <= w(-3 < signed(a));
  r(21) <= w(shift_right(s, n));
  r(22) <= w(rotate_left(u, n));
  r(23) <= w(rotate_right(signed(a(12 downto 0)), n));
  r(24) <= w(abs s);
  r(25) <= w(minimum(s, t));
  r(26) <= w(maximum(s, t));
  with b(1 downto 0) select r(27) <= w(s) when "00", w(u) when "01", x"FEDCBA987654" when others;
  r(28) <= w(TABLE(1 + n mod 5));
  r(29) <= w(0
    + to_integer(PLANE(row)(column)) -- grid
  );
  r(30) <= w(fetched);
  r(31) <= w(odd(2 + column));
  r(32) <= w(0
    + to_integer(cells(column)(row)) -- grid
  );
  r(33) <= w(total);
  r(34) <= w(unsigned(flags));
  r(35) <= w(unsigned(lanes));
  r(36) <= w(flags(n) = '1');
  r(37) <= w(s rem i);
  r(38) <= w(i rem t);

  process (clk) begin
    if rising_edge(clk) then
      fetched <= ram(n mod 8);
      if a(8) = '1' then ram(to_integer(u(2 downto 0))) <= u; end if;
      odd(2 + row) <= u;
      cells(row)(column) <= u; -- grid
      flags(n) <= a(9); -- slices
      lanes(8 * row + 7 downto 8 * row) <= a(7 downto 0); -- slices
    end if;
  end process;

  process (clk, clear) begin
    if clear = '1' then total <= x"F000000001";
    elsif rising_edge(clk) then total <= total + s;
    end if;
  end process;

  each : for k in r'range generate
    y(48 * k + 47 downto 48 * k) <= std_logic_vector(r(k));
  end generate;
end;
