-- For MariaDB. The names are such that the order of a dump, which is alphabetical, isn't one that deploys.
create sequence ticket_numbers;
create table ships (id int primary key, name varchar(60) comment 'it\'s; not from here', key crossings (name(10)));
create table `port list` (id int primary key) with system versioning;
create table crossings (
  id int primary key, ship int, port int,
  foreign key (ship) references ships (id), foreign key (port) references `port list` (id));
create table bookings (id int default nextval(ticket_numbers), crossing int, foreign key (crossing) references crossings (id));
create table audit (at timestamp on update current_timestamp, note text) engine=MyISAM;
create function seats_sold(of_crossing int) returns int reads sql data
  return (select count(*) from bookings where crossing = of_crossing);
create view loads as
  select if(c.id > 0, s.name, 'none') as name, seats_sold(c.id) as sold from crossings c join ships s on s.id = c.ship;
create view busy as select name from loads where sold > 100;
create procedure note(what text) insert into audit (note) values (what);
create procedure cancel(of_crossing int)
begin
  # was: delete from old_bookings
  delete from bookings where crossing = of_crossing;
  call note("cancelled; see from ships");
end;
create trigger booked after insert on bookings for each row call note('booked');
create event tidy on schedule every 1 day disable do delete from audit where at < now() - interval 1 year;
insert into ships values (1, 'King\'s "Pride"; create table ghost (id int)');
